"""The displays as pictures, drawn by the same code that draws for the real ones."""

from io import BytesIO

from fastapi import APIRouter, Response
from PIL import Image, ImageDraw

from station.screens import matrix, paper
from station.web.access import TheStation

EINK_SIZE = 400, 300
MATRIX_SIZE = 32, 8
LED_PITCH = 24
BOARD, DARK, LIT = "#120807", "#35140f", "#ff4a2e"

router = APIRouter()


@router.get("/eink.png")
def eink(station: TheStation) -> Response:
    configured = station.config.eink
    return _png(paper.draw(station.loop.view, configured.size if configured else EINK_SIZE))


@router.get("/led.png")
def led(station: TheStation) -> Response:
    configured = station.config.matrix
    pixels = matrix.draw(station.loop.view, configured.size if configured else MATRIX_SIZE)
    board = Image.new("P", (pixels.width * LED_PITCH, pixels.height * LED_PITCH), BOARD)
    pen = ImageDraw.Draw(board)
    for y in range(pixels.height):
        for x in range(pixels.width):
            left, top = x * LED_PITCH + 2, y * LED_PITCH + 2
            box = left, top, left + LED_PITCH - 5, top + LED_PITCH - 5
            pen.ellipse(box, LIT if pixels.getpixel((x, y)) else DARK)
    return _png(board)


def _png(image: Image.Image) -> Response:
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return Response(encoded.getvalue(), media_type="image/png")
