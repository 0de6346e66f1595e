from ._collector import Collector

__all__ = ["check_rich_results"]

def check_rich_results(collector: Collector) -> None: ...
