"""Durations as pages write them."""

import re
import unicodedata
from datetime import timedelta

_UNIT_NAMES = {
    604800: "w week weeks woche wochen semaine semaines semana semanas",
    86400: "d day days tag tage j jour jours día días dia dias giorno giorni dag dagen dagar dage 日 天",
    3600: """h hr hrs hour hours std stunde stunden heure heures hora horas ora ore u uur t tim timme timmar time timer
        godz godzina godziny saat ч час часа часов 時間 小时 小時 시간""",
    60: """m mn min mins minute minutes minuten minuut minuto minutos minuti minut minuty minuter minutter dk dakika
        perc мин минут минуты 分 分钟 分鐘 분""",
    1: "s sec secs second seconds sek sekunden seconde secondes segundos secondi сек 秒",
}
_SECONDS = {name: seconds for seconds, names in _UNIT_NAMES.items() for name in names.split()}

_LONGEST = 80
_NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
# Years and months have no fixed length, so they must be zero.
_ISO = re.compile(
    rf"p(?:0+y)?(?:0+m(?=.))?(?:({_NUMBER})w)?(?:({_NUMBER})d)?t?(?:({_NUMBER})h)?(?:({_NUMBER})m)?(?:({_NUMBER})s)?"
)
_CLOCK = re.compile(r"(\d\d?):([0-5]\d)(?::([0-5]\d))?(?: ?(?:h|hrs?|hours?|std\.?))?")
_PART = re.compile(rf"(?:(?:(\d{{1,4}}) )?(\d)[/⁄]([1-9])|({_NUMBER}))(?!\d) ?([^\W\d_]*)")
_VULGAR_FRACTION = re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞])")


def read_duration(text: str) -> timedelta | None:
    """The length of time in "PT1H30M", "1 hr 30 min", "1½ hours", "1:30" or "90", which is minutes. A range is None."""
    if len(text) > _LONGEST:
        return None
    text = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub(" ", text)).lower()
    seconds = _seconds(text)
    return timedelta(seconds=round(seconds)) if seconds is not None and seconds < 1e9 else None


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _seconds(text: str) -> float | None:
    if re.fullmatch(r"p\d+m", text):
        return None  # months by the standard, and often minutes by intent
    for pattern, units in ((_ISO, (604800, 86400, 3600, 60, 1)), (_CLOCK, (3600, 60, 1))):
        if (found := pattern.fullmatch(text)) and found.lastindex:
            return sum(_number(amount) * unit for amount, unit in zip(found.groups(), units, strict=True) if amount)
    if re.fullmatch(_NUMBER, text):
        return _number(text) * 60
    if re.search(r"(?:^|^pt?|\d ?)[-–] ?\d|\d{10}", text):
        return None
    total, previous = 0.0, None
    for whole, numerator, denominator, number, name in _PART.findall(text):
        unit = 60 if not name and previous == 3600 else _SECONDS.get(name)  # "1h30"
        if unit is None or (previous is not None and unit >= previous):
            return None
        total += unit * (_number(number) if number else int(whole or 0) + int(numerator) / int(denominator))
        previous = unit
    return None if previous is None else total
