"""Alarm's menu page. The game itself is in the heap only while it is played."""

from safe import heap, settings
from safe.menu import SettingPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.page import Page
    from safe.prop import Prop

TAG = b"A"
PLAYERS = settings.define("players", 2, 5, 3)
DEALS = settings.define("deals", 0, 9999, 0)

_MODULES = (
    "safe.dice",
    "safe.games.alarm_rules",
    "safe.games.alarm_sounds",
    "safe.games.alarm_panel",
)


class Setup(SettingPage):
    state = "alarm-setup"
    label = "AL "
    setting = PLAYERS

    def start(self) -> None:
        if not self.refuses_keys():
            from safe.games.alarm_panel import deal

            heap.release(*_MODULES)
            self.prop.go(deal(self.prop, self.prop.settings.values[PLAYERS]))


def restore(prop: "Prop", data: bytes) -> "Page | None":
    from safe.games.alarm_panel import unpack_game

    heap.release(*_MODULES)
    return unpack_game(prop, data)
