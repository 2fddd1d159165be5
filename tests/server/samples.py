"""Made-up reviews and pages."""

import json
import uuid


def reviews(count, start=0):
    return [{"text": f"The staff were friendly and room {n} was clean."} for n in range(start, start + count)]


def job(given, key=None, **more):
    return {
        "entity": {"key": key or uuid.uuid4().hex, "name": "Hotel Aurora", "kind": "hotel"},
        "reviews": given,
    } | more


def page(texts, url="https://hotels.example/aurora"):
    listed = [{"@type": "Review", "reviewBody": text, "author": {"name": "Guest-4711"}} for text in texts]
    data = json.dumps({"@context": "https://schema.org", "@type": "Hotel", "name": "Hotel Aurora", "review": listed})
    cards = "".join(f"<div class='review'><p>{text}</p></div>" for text in texts)
    return {"url": url, "html": f'<html><script type="application/ld+json">{data}</script><body>{cards}</body></html>'}
