"""The openly licensed fonts that numerals are cut in; fonts.txt lists their Debian packages."""

from functools import cache
from pathlib import Path

_NAMES = """
B612-Regular B612-Bold Cabin-Regular Cabin-SemiBold Comfortaa-Bold Caladea-Regular Caladea-Bold
Carlito-Regular Carlito-Bold DejaVuSans DejaVuSans-Bold DejaVuSansCondensed DejaVuSerif
DejaVuSerifCondensed-Bold Lato-Regular Lato-Bold LeagueSpartan-Regular LeagueSpartan-Medium
LeagueSpartan-SemiBold LiberationSans-Regular LiberationSans-Bold LiberationSansNarrow-Regular
LiberationSansNarrow-Bold LiberationSerif-Regular LiberationSerif-Bold LinBiolinum_RB
LinLibertine_RB LinLibertine_RZI OpenSans-Regular OpenSans-Semibold OpenSans-CondBold
Quicksand-Medium Quicksand-Bold Roboto-Regular Roboto-Medium RobotoCondensed-Regular
routed-gothic routed-gothic-narrow routed-gothic-wide NimbusSans-Regular NimbusSans-Bold
NimbusSansNarrow-Regular NimbusRoman-Bold URWGothic-Book URWGothic-Demi URWBookman-Demi
URWBookman-Light C059-Roman C059-Bold P052-Roman P052-Bold Z003-MediumItalic
"""


@cache
def font(name: str) -> str:
    found = sorted(Path("/usr/share/fonts").rglob(f"{name}.[ot]tf"))
    if not found:
        packages = Path(__file__).with_name("fonts.txt")
        raise SystemExit(f"The font {name} is missing. Run: sudo apt install $(cat {packages})")
    return str(found[0])


@cache
def fonts() -> list[str]:
    return [font(name) for name in _NAMES.split()]
