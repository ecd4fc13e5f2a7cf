"""A QR code as a reply."""

import io

import segno
from fastapi import Response


def qr_code(text: str) -> Response:
    drawn = io.BytesIO()
    segno.make_qr(text).save(drawn, kind="svg", light="#fff", omitsize=True)
    return Response(drawn.getvalue(), media_type="image/svg+xml")
