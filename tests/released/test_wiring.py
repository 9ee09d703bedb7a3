"""A program that wires the bot as commit 6650f75 did, with `Alerts` at its centre, still works."""

from bot.alerts import Alerts, Preferences
from bot.chat import Command
from bot.conversation import Conversation
from bot.courier import Courier
from bot.desk import FrontDesk
from bot.lease import Lease
from bot.metrics import Metrics
from bot.progress import Progress
from bot.service import Service
from bot.settings import BotSettings
from bot.store import open_store
from bot.threads import Threads
from bot.worker import Worker
from tests.bot.harness import serving
from tests.support.platform import RecordingPlatform, eventually


def assemble(settings, core, store, named):
    metrics, known, lease = Metrics(), Threads(store), Lease(store)
    alerts, progress = Alerts(core, store, named), Progress(store, lease, named)
    conversation = Conversation(settings, core, store, known, alerts=alerts, metrics=metrics)
    courier = Courier(store, lease, named, alerts, core.clock, metrics)
    worker = Worker(store, lease, conversation, courier, progress, named, 1)
    desk = FrontDesk(settings, core, store, known, alerts, progress, worker.wake)
    return Service(settings, core, store, named, lease, desk, worker, alerts, metrics)


async def test_alerts_stands_in_for_the_channels(invented_core):
    chat, settings = RecordingPlatform(), BotSettings(home=invented_core.settings.home)
    place = chat.place()
    async with (
        open_store(settings) as store,
        serving(assemble(settings, invented_core, store, {chat.name: chat}), chat) as bot,
    ):
        alerts = bot.service.alerts
        await bot.desk.joined(place)
        [hello] = await eventually(lambda: chat.sent)
        assert "/f1 help" in hello.lead
        assert "only an admin" in (await alerts.command(Command("subscribe", place, "ana"))).lead
        await bot.desk.command(Command("settings", place, "ana", True, "spoilers 99 language pt"))
        assert await alerts.preferences(place) == Preferences("pt")

        hidden = (await chat.ask("who won the last race?")).outgoing
        assert await bot.desk.reveal(place, hidden.spoiler) == hidden.reply
        await bot.settled()
        assert "Apaguei" in (await bot.desk.command(Command("forget", place, "ana"))).lead
        await bot.desk.removed(chat.name, place.workspace)
        assert await alerts.preferences(place) is None
