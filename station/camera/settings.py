"""The `camera` section of the configuration. Importing it costs nothing: OpenCV comes later."""

from pydantic import Field, field_validator

from rules.yamlfile import Settings

PI_CAMERA = "pi"


class CameraSettings(Settings):
    source: int | str = 0
    """A USB camera's number or path, or 'pi' for the one on the ribbon cable."""
    width: int = Field(default=1280, ge=320, le=4096)
    height: int = Field(default=720, ge=240, le=3072)
    early: float = Field(default=0, ge=0, le=60)
    """For how many seconds a throw waits for its roll to be begun."""
    photos_mb: int = Field(default=500, ge=0, le=1_000_000)

    @field_validator("source", mode="before")
    @classmethod
    def _number_path_or_pi(cls, source: object) -> int | str:
        text = "0" if source is None else str(source).strip()
        if text.lower() in (PI_CAMERA, "picamera2"):
            return PI_CAMERA
        if text.isascii() and text.isdigit() and len(text) <= 2:
            return int(text)
        if text.startswith("/dev/"):
            return text
        raise ValueError("Expected a USB camera's number (0) or path (/dev/video0), or 'pi'")
