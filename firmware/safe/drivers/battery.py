"""The battery sense: a divider on an ADC pin."""

from machine import ADC, Pin
from micropython import const

from safe import config

_ABSENT_MV = const(1000)  # less means that the safe runs from USB, with no batteries in


class Battery:
    def __init__(self, gpio: int) -> None:
        pin = Pin(gpio, Pin.IN)
        if config.CHIP.startswith("rp"):
            self._adc = ADC(pin)
        else:
            self._adc = ADC(pin, atten=ADC.ATTN_11DB)  # type: ignore[attr-defined, call-arg]

    def low(self) -> bool:
        total_mv = 0
        for _ in range(8):
            if config.CHIP.startswith("rp"):
                total_mv += self._adc.read_u16() * 3300 >> 16
            else:
                total_mv += self._adc.read_uv() // 1000  # type: ignore[attr-defined]
        return _ABSENT_MV < total_mv // 8 * config.BATTERY_SCALE // 1000 < config.BATTERY_LOW_MV
