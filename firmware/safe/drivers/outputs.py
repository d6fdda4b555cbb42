"""Turns every output off. Pins keep their level through an exception or a soft reset."""

from machine import Pin

from safe import config


def off() -> None:
    # Made anew as plain outputs, because a PWM that is halted may leave its pin high.
    if config.LATCH != "none":
        Pin(config.LATCH_PIN, Pin.OUT, value=int(config.LATCH_INVERTED))
    Pin(config.BUZZER_PIN, Pin.OUT, value=int(config.BUZZER_INVERTED))
    for gpio in config.LAMP_PINS:
        Pin(gpio, Pin.OUT, value=int(config.LAMPS_INVERTED))
