"""Pins `cluesome_chat.adapter`. Other people's adapters break if a line here changes or goes."""

import inspect
import re
from pathlib import Path

import attrs
import pytest

from cluesome_chat import adapter

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/adapters.md").read_text()
EXAMPLE = ROOT / "examples/tcp_adapter"

PINNED = """
Adapter(ABC)
  abstract def __init__(self, options: Options) -> None
  abstract async def run(self, link: Link) -> None
  abstract async def send(self, message: Message) -> None
  def split(self, message: Message) -> Sequence[Message]
  def cost(self, message: Message) -> float
  def delay(self, message: Message) -> float
  def lag(self, person: str) -> float
  def may_lose(self, person: str) -> bool
  def expect(self, person: str) -> None
  def seat(self, room: str, players: Sequence[Person]) -> None
  def acknowledge(self, message: Heard) -> bool
  async def ping(self) -> None
  async def check(self, data_dir: Path) -> Sequence[Finding]
  rooms: Sequence[str]
  send_burst: int = 10
  send_rate: float = 1.0
  direct_rooms: bool = False
Fatal(Exception)
Finding(object)
  ok: bool
  text: str
Heard(object)
  keyword person: Person
  keyword text: str
  keyword room: str | None = None
  keyword addressed: bool = False
  keyword id: str = ''
  keyword replaces: str = ''
  keyword kind: Literal['text', 'action', 'picture'] = 'text'
  keyword spans: tuple[Span, ...] = ()
  keyword thread: str = ''
  keyword age: float = 0
Link(Protocol)
  property data_dir(self) -> Path
  def joined(self, room: str, members: Sequence[Person]) -> None
  def parted(self, room: str) -> None
  def heard(self, message: Heard) -> None
  def seen(self, person: Person, *, was: str = '') -> None
  def advise(self, person: Person, text: str, *, room: str | None = None) -> None
  def translate(self, sentence: str, *, room: str = '', person: str = '') -> str
  async def reserve(self) -> None
  def charge(self) -> None
Message(object)
  keyword lines: tuple[tuple[Span, ...], ...]
  keyword room: str | None = None
  keyword person: str | None = None
  keyword notify: bool = False
  keyword id: str = ''
  keyword thread: str = ''
  keyword urgent: bool = False
  keyword alerts: tuple[str, ...] = ()
  property text(self) -> str
Options(Protocol)
  def text(self, key: str, default: str | None = None) -> str
  def texts(self, key: str, *, required: bool = False) -> tuple[str, ...]
  def integer(self, key: str, default: int, low: int, high: int) -> int
  def flag(self, key: str, default: bool) -> bool
  def path(self, key: str) -> Path | None
  def secret(self, key: str) -> str
  def secrets(self, key: str) -> Mapping[str, str]
  def secret_lines(self, key: str) -> tuple[str, ...]
  def unencrypted(self, key: str, host: str) -> None
  def problem(self, key: str, cause: str) -> None
Person(object)
  keyword id: str
  keyword name: str
  keyword rooms: frozenset[str] = frozenset()
  keyword moderates: frozenset[str] = frozenset()
  keyword verified: bool = False
  keyword note: str = ''
  keyword reachable: bool = True
Span(object)
  kind: Literal['text', 'strong', 'quote', 'key', 'mention', 'contact', 'entry', 'spoiler']
  text: str
  person: str = ''
Throttled(Exception)
  def __init__(self, seconds: float) -> None
"""


def members(cls):
    """Each public member's name, and how it is declared."""
    found = {}
    for name, member in vars(cls).items():
        if name.startswith("_") and name != "__init__":
            continue
        if isinstance(member, property):
            found[name] = f"property {name}{inspect.signature(member.fget)}"
        elif inspect.isfunction(member) and member.__module__ == adapter.__name__:
            abstract = "abstract " * getattr(member, "__isabstractmethod__", False)
            kind = "async def" if inspect.iscoroutinefunction(member) else "def"
            found[name] = f"{abstract}{kind} {name}{inspect.signature(member)}"
    if attrs.has(cls):
        del found["__init__"]
        parameters = inspect.signature(cls).parameters.items()
        return {
            name: "keyword " * (p.kind is p.KEYWORD_ONLY) + str(p) for name, p in parameters
        } | found
    for name, annotation in inspect.get_annotations(cls).items():
        default = f" = {getattr(cls, name)}" if hasattr(cls, name) else ""
        found[name] = f"{name}: {inspect.formatannotation(annotation)}{default}"
    return found


def outline():
    lines = []
    for name in adapter.__all__:
        cls = getattr(adapter, name)
        lines.append(f"{name}({cls.__base__.__name__})")
        lines += [f"  {declared}" for declared in members(cls).values()]
    return [re.sub(r"\b(\w+\.)+(?=[A-Z])", "", line) for line in lines]


def test_names_fields_and_signatures_are_as_promised():
    assert outline() == PINNED.strip().splitlines()


def test_everything_that_the_module_defines_is_exported():
    own = [name for name, value in vars(adapter).items() if inspect.getmodule(value) is adapter]
    assert sorted(name for name in own if not name.startswith("_")) == adapter.__all__


@pytest.mark.parametrize("name", adapter.__all__)
def test_each_name_and_method_has_a_docstring(name):
    cls = getattr(adapter, name)
    assert cls.__doc__
    for member in members(cls).keys() - {"__init__"}:
        if isinstance(value := vars(cls).get(member), property) or inspect.isfunction(value):
            assert value.__doc__, member


def test_the_page_names_all_that_an_adapter_may_implement():
    assert [member for member in members(adapter.Adapter) if f"`{member}`" not in PAGE] == []


def test_the_example_is_as_the_page_says():
    assert len((EXAMPLE / "cluesome_tcp.py").read_text().splitlines()) < 100
    (entry_point,) = re.findall(r"(?s)```toml\n(.*?)```", PAGE)
    assert entry_point in (EXAMPLE / "pyproject.toml").read_text()
