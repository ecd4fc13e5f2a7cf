"""The `[page]` section of the settings file."""

from pydantic import Field

from fatebox.settings.section import Section


class PageSettings(Section):
    enabled: bool = Field(True, description="Serve the page and the API.")
    network: bool = Field(
        False, description="Open them to paired phones on the home network; else loopback only."
    )
    port: int = Field(8340, ge=0, le=65535, description="The port; 0 takes any free one.")
