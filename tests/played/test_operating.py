"""What an operator does to a running bot, and what players keep across it."""

import asyncio
import shutil
import signal

import pytest

from tests.support.irc import IrcNetwork
from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES, Script, fill_lobby

pytestmark = pytest.mark.server


async def ask(client, command, pattern, private=False):
    await (client.whisper if private else client.say)(command)
    return (await client.expect(pattern, private)).text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_cleanly_and_refuses_a_second_bot(irc, tmp_path, stop):
    with Bot(tmp_path / "bot", connections={"irc": irc.connection("#game")}) as bot:
        await bot.ready()
        (ada,) = await irc.clients(["Ada"], "#game")
        second = bot.run("run")
        assert (second.returncode, "another bot" in second.stderr) == (2, True)
        assert bot.stop(stop) == 0
        await ada.expect_raw("QUIT .*Games are saved")
    assert "Traceback" not in bot.log


async def test_a_fault_that_only_the_operator_can_fix_exits_with_2(irc, tmp_path):
    bot = Bot(tmp_path / "bot", connections={"irc": irc.connection("#game", nick="x" * 40)})
    for arguments in (["run"], ["check", "--connect"]):
        result = bot.run(*arguments)
        assert (result.returncode, "Change nick" in result.stdout + result.stderr) == (2, True)


async def test_sighup_reloads_without_disturbing_anything(irc, tmp_path):
    first = irc.connection("#game", **UNTHROTTLED)
    with Bot(tmp_path / "bot", connections={"irc": first}) as bot:
        await bot.ready()
        (ada,) = await irc.clients(["Ada"], "#game")
        await ask(ada, "!join", "opened a game")
        bot.configure(prefix="@", connections={"irc": first}, gmae={})
        bot.child.send_signal(signal.SIGHUP)
        await bot.logged("the old settings stay")
        await ask(ada, "!status", "In the lobby: Ada")
        second = irc.connection("#other", nick="Second")
        bot.configure(prefix="@", game={"deal": "honor"}, connections={"irc": first, "two": second})
        bot.child.send_signal(signal.SIGHUP)
        await bot.logged("two: joined #other")
        await ask(ada, "@status", "slips from Ada")
        await ask(ada, "@end", "Game over")
        await ask(ada, "@join", "think of four words")
        assert bot.log.count("irc: joined") == 1


async def test_bad_files_a_suspension_and_a_removed_room_on_a_real_server(irc, tmp_path):
    connections = {"irc": irc.connection("#game", **UNTHROTTLED)}
    with Bot(tmp_path / "bot", connections=connections) as bot:
        await bot.ready()
        clients = await irc.clients(NAMES[:5], "#game")
        await fill_lobby(clients)
        bad = {'"~nobody-here"': "no user's home", "[" * 5000: "too deeply", "9" * 5000: "1,000"}
        for value, said in bad.items():
            (bot.folder / "config.toml").write_text(f"data_dir = {value}")
            bot.child.send_signal(signal.SIGHUP)
            await bot.logged(said)
        await ask(clients[0], "!start", "Turn 1 of 5")
        bot.child.send_signal(signal.SIGSTOP)
        await asyncio.sleep(5.5)
        bot.child.send_signal(signal.SIGCONT)
        await clients[0].expect("I am back")
        bot.configure(connections={"irc": irc.connection("#other", **UNTHROTTLED)})
        bot.child.send_signal(signal.SIGHUP)
        await clients[0].expect("had to close the game")
        await bot.logged("joined #other")
        assert bot.games() == []  # It is over, and had no clue to keep.


async def test_check_and_backup_leave_a_game_running_and_the_backup_restores_it(network, tmp_path):
    room = await network.room()
    connections = {"net": network.connection(room, **UNTHROTTLED)}
    with Bot(tmp_path / "bot", connections=connections) as bot:
        await bot.ready()
        ada, bo = await network.clients(NAMES[:2], room)
        await fill_lobby([ada, bo])
        checked = bot.run("check", "--connect")
        assert (checked.returncode, "net: ok: " in checked.stdout) == (0, True), checked.stdout
        assert bot.run("backup", tmp_path / "copy").returncode == 0
        await ask(ada, "!fix 1 after the backup", "1 after the backup", private=True)
        assert bot.log.count("net: joined") == 1
        bot.stop()
        shutil.rmtree(bot.folder / "data")
        shutil.copytree(tmp_path / "copy", bot.folder / "data")
        bot.start()
        await bo.expect("In the lobby: Ada, Bo")
        await ask(bo, "!fix 2 restored", "1 secret Bo 0; 2 restored", private=True)


@pytest.fixture(params=["irc_with_services", "matrix"])
def with_accounts(request):
    return request.getfixturevalue(request.param)


async def test_what_a_table_remembers_survives_restarts(with_accounts, tmp_path):
    network, room = with_accounts, await with_accounts.room()
    with Bot(tmp_path / "bot", connections={"net": network.connection(room, **UNTHROTTLED)}) as bot:
        await bot.ready()
        clients = await network.clients(NAMES[:5], room)
        if isinstance(network, IrcNetwork):
            await ask(clients[0], "!slip tuba", "needs a services account", private=True)
            await network.register("Zed")
            (zed,) = await network.clients(["Zed"], room, account="Zed")
        else:
            (zed,) = await network.clients(["Zed"], room)
        script = Script(clients)
        scores = await script.play()
        # The circle is random, and a recap has room for only the first few clues.
        first_giver, _ = next(iter(script.clues))
        _, shown = script.picks[first_giver]
        await ask(zed, "!slip tuba", "1 tuba", private=True)
        await ask(zed, f"!slip {shown}", "in an earlier game", private=True)
        await ask(zed, "!notify", "I will mention you")
        await ask(clients[1], "!forget", "!forget confirm", private=True)
        await ask(clients[1], "!forget confirm", "forgotten you", private=True)
        bot.stop(signal.SIGKILL)
        bot.start()
        await bot.ready(2)
        await ask(zed, "!pocket remove 2", r"next game: 1 tuba\.", private=True)
        await ask(zed, "!recap", rf'Its cluesomes: "hint {first_giver} \d" for {shown}')
        await ask(zed, f"!stats {max(scores, key=scores.get)}", "1 game, 1 win")
        await ask(zed, "!stats Bo", "nobody here called Bo")
        await clients[0].say("!join")
        await zed.expect("You asked to be told, Zed")
        await zed.say("!join")
        await zed.expect("Got 1 of 4: 1 tuba", private=True)
        assert "Bo" not in {player["name"] for player in bot.games()[0]["players"]}


async def test_a_table_steers_its_own_game(network, tmp_path):
    room = await network.room()
    with Bot(tmp_path / "bot", connections={"net": network.connection(room, **UNTHROTTLED)}) as bot:
        await bot.ready()
        *seated, late = await network.clients(NAMES[:7], room)
        by_name, host = {client.name: client for client in seated}, seated[0]
        await fill_lobby(seated)
        await ask(host, "!set answer_seconds 60", "now 60")
        circle = (await ask(host, "!start", "The circle")).partition(": ")[2].partition(".")[0]
        giver, second, *others, author = (by_name[name] for name in circle.split(", "))
        await ask(second, "!pick 1", "Noted for your turn", private=True)
        await ask(second, "!clue prepared", "is ready", private=True)
        await ask(giver, "!pick 1", "is cluing")
        await ask(host, "!pause", "paused")
        await ask(host, "!resume", "Play goes on")
        await ask(giver, "!clue a hint", "Answer now")
        await second.whisper(f"secret {author.name}")
        for guesser in others:
            await guesser.whisper("!pass")
        await author.expect("Does this count", private=True)
        await ask(author, f"!accept {second.name}", "Cluesome!")
        await ask(author, f"!reject {second.name}", "rejected after all")
        await ask(author, "!foul", "Foul")
        await ask(second, "stop", 'Answer now.*"prepared"')
        await ask(giver, "!void", "Void")
        await ask(late, "!join", "can guess from now on")
        await ask(host, "!skip", "Turn 3 of 7")
        await ask(host, "!kick Gus", "Gus was removed")
        await ask(host, "!host Bo", "Bo is the host")
        await ask(host, "!leave", "Ada left")
        await ask(by_name["Bo"], "!end", f"Game over. {author.name} leads with 1.*{giver.name} -1")
        await ask(by_name["Bo"], "!again", "A new game for Bo, ")


async def test_the_host_hands_a_seat_to_another_matrix_account(matrix, tmp_path):
    room = await matrix.room()
    with Bot(tmp_path / "bot", connections={"net": matrix.connection(room, **UNTHROTTLED)}) as bot:
        await bot.ready()
        ada, bo, cy = await matrix.clients(NAMES[:3], room)
        await fill_lobby([ada, bo])
        await ask(ada, "!seat Cy Bo", "disconnected")
        await bo.account.call("POST", f"rooms/{bo.room_id}/leave", {})
        await ask(ada, "!seat Cy Bo", "Cy now has Bo's seat")
        await ask(cy, "!fix 2 mine now", "1 secret Bo 0; 2 mine now", private=True)
