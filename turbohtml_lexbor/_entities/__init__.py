"""What a page describes, as nodes with schema.org's bare names: the graph as summaries and typed views read it."""

from .entity import Entity
from .listing import entities
from .node import Node
from .page import ITEM_FORMATS, PageNodes

__all__ = ["ITEM_FORMATS", "Entity", "Node", "PageNodes", "entities"]
