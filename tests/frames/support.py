"""Read a frame of any of the three libraries, and make small pages."""

import json

import pandas as pd
import polars as pl


def rows(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.astype(object).where(frame.notna(), None).to_dict("records")
    return frame.to_dicts() if isinstance(frame, pl.DataFrame) else frame.to_pylist()


def column(frame, name):
    return [row[name] for row in rows(frame)]


def types(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.dtypes.to_dict()
    return dict(frame.schema) if isinstance(frame, pl.DataFrame) else {field.name: field.type for field in frame.schema}


def page_of(*nodes):
    block = json.dumps({"@context": "https://schema.org", "@graph": nodes})
    return f'<script type="application/ld+json">{block}</script>'
