"""The Foundry VTT module, served as Foundry installs one: a manifest that points to a ZIP."""

import io
import json
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response

MODULE = Path(__file__).parent / "foundry_module"

router = APIRouter(prefix="/foundry")


@router.get("/module.json")
def manifest(request: Request) -> dict[str, Any]:
    """Its addresses are the station's, as the caller wrote it."""
    return {
        "id": "dice-station",
        "title": "Dice Station",
        "description": "Throw real dice at a Dice Station, and Foundry takes their faces.",
        "version": version("dice-station"),
        "compatibility": {"minimum": "12"},
        "esmodules": ["main.js"],
        "styles": ["prompt.css"],
        "manifest": f"{request.base_url}foundry/module.json",
        "download": f"{request.base_url}foundry/module.zip",
    }


@router.get("/module.zip", response_class=Response)
def archive(request: Request) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as module:
        module.writestr("module.json", json.dumps(manifest(request), indent=2))
        for file in sorted([*MODULE.glob("*.js"), *MODULE.glob("*.css")]):
            module.writestr(file.name, file.read_bytes())
    return Response(packed.getvalue(), media_type="application/zip")
