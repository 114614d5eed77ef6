"""A browser tab, worked as a user works it."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


class Tab:
    def __init__(self, page, address):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda r: address in r.url or self.faults.append(f"loaded {r.url}"))
        page.goto(address)
        page.wait_for_selector("#why[aria-busy=false]", state="attached")

    def __call__(self, selector):
        return expect(self.page.locator(selector))

    def point(self, row, column):
        """Where a place on the board is on the screen."""
        return self.page.evaluate(
            """([row, column]) => {
              const matrix = document.querySelector("#board").getScreenCTM();
              const { x, y } = new DOMPoint(column * 40, row * 40).matrixTransform(matrix);
              return [x, y];
            }""",
            [row, column],
        )

    def click(self, row, column, **options):
        self.page.mouse.click(*self.point(row, column), **options)

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=2)
        self.page.mouse.up()

    def swipe(self, start, end):
        (x, y), (to_x, to_y) = self.point(*start), self.point(*end)
        session = self.page.context.new_cdp_session(self.page)
        for step in range(6):
            point = {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def keys(self, keys):
        for key in keys.split():
            arrow = key.endswith(("Left", "Right", "Up", "Down"))
            held, _, last = key.rpartition("+")
            self.page.keyboard.press(f"{held}+Arrow{last}".lstrip("+") if arrow else key)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def mode(self, name):
        self.press(name)
        self("#modes [aria-pressed=true]").to_have_text(name)

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.locator("#board").press("ControlOrMeta+v")

    def open(self, rows):
        self.paste(rows)
        self.shows(rows)

    def shows(self, rows):
        """Wait for exactly these islands."""
        islands = sorted(
            f"{row},{column} {clue}"
            for row, text in enumerate(rows.split("/"))
            for column, clue in enumerate(text)
            if clue != "."
        )
        self("#islands-layer .island").to_have_count(len(islands))
        for island in islands:
            cell, clue = island.split()
            self(f'[data-cell="{cell}"]').to_have_text(clue)

    def says(self, verdict):
        self("#verdict strong").to_have_text(verdict)

    def bridges(self):
        return self.page.locator(".bridge.solid").evaluate_all(
            "(paths) => paths.map((path) => path.getAttribute('d'))"
        )
