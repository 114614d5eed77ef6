"""A browser tab, worked as a user works it. Every wait is for a condition."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 664}, **TOUCH}
LANDSCAPE = {"viewport": {"width": 720, "height": 390}, **TOUCH}
SHORT = {"viewport": {"width": 1366, "height": 625}}

SQUARE = "2.2/.../2.2"
URL = "https://puzz.link/p?hashi/5/5/4g2i3h23k3g1g3g4g3"
URL_ROWS = "4.2../.3..2/3..../.3.1./3.4.3"

UNTIL = """async (argument) => {
  const $ = (selector) => document.querySelector(selector);
  const $$ = (selector) => [...document.querySelectorAll(selector)];
  for (const end = Date.now() + 60000; Date.now() < end; ) {
    const value = (%s);
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  return false;
}"""
IDLE = '$("#stage").ariaBusy === "false" && !$("#wait").open'
ISLANDS = '$$(".island").map((e) => `${e.dataset.cell} ${e.textContent}`).sort().join()'
COVERED = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const owner = element.closest("#board") ?? element;
  const at = (y) => document.elementFromPoint(left + width / 2, y);
  return ![top + 2, top + height - 2].every((y) => owner.contains(at(y)));
}).map((element) => element.outerHTML)"""


class Tab:
    """What works in any browser. A subclass has `run`, `move`, `down`, `up` and `chord`."""

    def until(self, condition, argument=None):
        value = self.run(UNTIL % condition, argument)
        assert value, f"never: {condition}, with {argument!r}"
        return value

    def idle(self):
        """Wait until all that was done so far has had its effect."""
        self.until(IDLE)

    def judged(self):
        self.until(f'{IDLE} && $("#why").ariaBusy === "false"')

    def to_editor(self):
        """From the first screen, if that is where the page opens."""
        self.idle()
        if self.run('() => document.querySelector("#start").open'):
            self.run('() => document.querySelector("#start-editor").scrollIntoView()')
            self.click_on("#start-editor")
            self.until('!$("#start").open')
        self.judged()

    def has(self, selector, count):
        self.idle()
        self.until("$$(argument[0]).length === argument[1]", [selector, count])

    def reads(self, selector, text):
        self.until("$(argument[0])?.textContent.includes(argument[1])", [selector, text])

    def says(self, verdict):
        self.reads("#verdict strong", verdict)

    def shows(self, rows):
        """Wait for exactly these islands."""
        islands = sorted(
            f"{row},{column} {clue}"
            for row, text in enumerate(rows.split("/"))
            for column, clue in enumerate(text)
            if clue != "."
        )
        self.idle()
        self.until(f"{ISLANDS} === argument", ",".join(islands))

    def bridges(self, kind="solid"):
        self.idle()
        paths = "(all) => [...document.querySelectorAll(all)].map((path) => path.getAttribute('d'))"
        return sorted(self.run(paths, f".bridge.{kind}"))

    def box(self, selector):
        return self.run("(one) => document.querySelector(one).getBoundingClientRect()", selector)

    def point(self, row, column):
        """Where a place on the board is on the screen."""
        self.idle()
        return self.run(
            """async ([row, column]) => {
              await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
              const matrix = document.querySelector("#board").getScreenCTM();
              const { x, y } = new DOMPoint(column * 40, row * 40).matrixTransform(matrix);
              return [x, y];
            }""",
            [row, column],
        )

    def sees(self, row, column):
        """Whether a place on the board is on the screen, with nothing over it."""
        top = "([x, y]) => document.elementFromPoint(x, y)?.id"
        return self.run(top, self.point(row, column)) == "board"

    def covered(self, selector):
        """Those of the elements that are cut off, or lie under something else."""
        self.point(0, 0)
        return self.run(COVERED, selector)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_at(self, x, y, button="left"):
        self.move(x, y)
        self.down(button)
        self.up(button)

    def click(self, row, column, button="left"):
        self.click_at(*self.point(row, column), button)

    def click_on(self, selector):
        self.idle()
        self.click_at(*self.middle(selector))

    def drag(self, start, end, release=True):
        self.move(*self.point(*start))
        self.down()
        self.move(*self.point(*end))
        if release:
            self.up()

    def keys(self, keys):
        for chord in keys.split():
            names = chord.split("+") if len(chord) > 1 else [chord]
            self.chord([f"Arrow{n}" if n in ("Left", "Right", "Up", "Down") else n for n in names])

    def mode(self, name):
        self.click_on(f"#modes [value={name.lower()}]")
        self.reads("#modes [aria-pressed=true]", name)

    def paste(self, text):
        self.run('() => document.querySelector("#board").focus()')
        self.run("(text) => navigator.clipboard.writeText(text)", text)
        self.keys("Control+v")

    def open(self, rows):
        """Rows may have bridges."""
        self.paste(rows)
        self.shows(rows.translate(str.maketrans("-=|H", "....")))

    def drop(self, name, content):
        self.run(
            """([name, bytes]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
              const options = { dataTransfer, bubbles: true, cancelable: true };
              document.body.dispatchEvent(new DragEvent("drop", options));
            }""",
            [name, list(content.encode() if isinstance(content, str) else content)],
        )


class ChromiumTab(Tab):
    def __init__(self, page, address):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        origin = address.partition("?")[0]
        own = origin, f"blob:{'/'.join(origin.split('/')[:3])}/"
        page.on("request", lambda r: r.url.startswith(own) or self.faults.append(f"loaded {r.url}"))
        page.on("dialog", lambda dialog: dialog.accept())
        page.set_default_timeout(60_000)
        page.goto(address)
        self.to_editor()

    def __call__(self, selector):
        return expect(self.page.locator(selector))

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def move(self, x, y):
        self.page.mouse.move(x, y)

    def down(self, button="left"):
        self.page.mouse.down(button=button)

    def up(self, button="left"):
        self.page.mouse.up(button=button)

    def chord(self, keys):
        self.page.keyboard.press("+".join(keys).replace("Control+v", "ControlOrMeta+v"))

    def press(self, name):
        self.page.keyboard.press("Shift")  # or two quick presses in one place are a double click
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def reload(self):
        self.page.reload()
        self.idle()

    def touch(self, points, **options):
        session = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(points):
            event = {"type": "touchMove" if step else "touchStart", **options}
            session.send("Input.dispatchTouchEvent", event | {"touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], **options})

    def swipe(self, start, end):
        (x, y), (to_x, to_y) = self.point(*start), self.point(*end)
        self.touch([(x + (to_x - x) * step / 5, y + (to_y - y) * step / 5) for step in range(6)])
