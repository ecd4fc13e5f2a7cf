"""The base of every section of the settings file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Every field has a working default and a description, which the manual's table repeats."""

    model_config = ConfigDict(extra="forbid", frozen=True)
