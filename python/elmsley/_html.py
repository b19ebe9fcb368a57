"""Results in a notebook. Every piece of text is escaped here; the engine escapes the text in its own pictures."""

import base64
import html
from collections.abc import Iterable
from typing import Any

from ._calls import Error, ask

_PICTURE_SECONDS = 5.0
_MOST_BEATS = 40


def words(text: str) -> str:
    """Backticks mark code. A dollar sign is kept from a notebook's mathematics by an element of its own."""
    pieces = (html.escape(piece).replace("$", "<span>$</span>") for piece in text.split("`"))
    return "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in enumerate(pieces))


def paragraphs(headline: str, details: Iterable[str] = ()) -> str:
    return f"<p><strong>{words(headline)}</strong></p>" + "".join(f"<p>{words(detail)}</p>" for detail in details)


def bar(share: float) -> str:
    return f'<div style="width:{16 * share:.2f}em;min-width:1px;height:1em;background:#3b6fb6"></div>'


def table(rows: Iterable[Iterable[str]], caption: str = "") -> str:
    """The cells are markup."""
    body = "".join(
        "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in row) + "</tr>" for row in rows
    )
    heading = f'<caption style="text-align:left;caption-side:top">{words(caption)}</caption>' if caption else ""
    return f'<table style="margin-left:0">{heading}{body}</table>'


def chart(sent: Any) -> str:
    widest = max((each["share"] for each in sent["values"]), default=0) or 1
    rows = [
        (words(each["value"]), bar(each["share"] / widest), words(each["percent"]), words(_beside(each)))
        for each in sent["values"]
    ]
    rarer = f"<p>{sent['omitted']:,} rarer values are not shown.</p>" if sent["omitted"] else ""
    return table(rows, sent["label"] + (" (sampled, which is no proof)" if sent["is_sampled"] else "")) + rarer


def _beside(each: Any) -> str:
    return each["interval"] or (each["fraction"] if len(each["fraction"]) <= 30 else "")


def story(beats: Iterable[tuple[int, str]]) -> str:
    rows = [(f"line&nbsp;{line}", words(text)) for line, text in beats]
    if len(rows) > _MOST_BEATS:
        rows[_MOST_BEATS // 2 : -_MOST_BEATS // 2] = [("", "…")]
    return table(rows, "A run that fails")


def pictures(kind: str, request: object) -> str:
    """As images, so that their styles and the notebook's stay apart. A picture that cannot be drawn is left out."""
    try:
        drawn, _ = ask(kind, request, time_limit=_PICTURE_SECONDS)
    except Error:
        return ""
    sources = (base64.b64encode(svg.encode()).decode() for svg in drawn)
    style = "max-width:100%;background:#fff"
    return "".join(f'<p><img alt="The cards" style="{style}" src="data:image/svg+xml;base64,{s}"></p>' for s in sources)


def run(source: str, replay: str) -> str:
    return pictures("draw_run", {"source": source, "replay": replay})


def page(document: str) -> str:
    style = "width:100%;height:40em;border:0;background:#fff"
    return f'<iframe sandbox style="{style}" srcdoc="{html.escape(document)}"></iframe>'
