"""Markup for the tests of summaries and entities."""

import json


def ld(*blocks):
    texts = (json.dumps(block).replace("</", "<\\/") for block in blocks)
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)


def meta(*pairs):
    return "".join(f'<meta name="{name}" content="{content}">' for name, content in pairs)
