"""Browser profiles whose Python stays running between tests, since starting it takes seconds.

A keeper tab owns the site's real worker, and the tabs under test reach it over a channel in place
of starting their own. All else is as on the site. tests/site/ tests the start itself.
"""

from contextlib import ExitStack, contextmanager

KEEPER = """() => {
  const channel = new BroadcastChannel("worker");
  let worker, finish;
  window.turn = Promise.resolve();
  channel.onmessage = ({ data: { id, url, message } }) => {
    if (!message) {
      worker?.terminate();
      worker = null;
      return finish?.();
    }
    turn = turn.then(() => new Promise((resolve) => {
      finish = resolve;
      worker ??= new Worker(url, { type: "module" });
      worker.onmessage = ({ data }) => {
        if (data.end && message.task === "start") localStorage.setItem("warm", "yes");
        channel.postMessage({ id, data });
        if (data.end) resolve();
      };
      worker.postMessage(message);
    }));
  };
}"""
BORROWER = """window.Worker = class {
  constructor(url) {
    Object.assign(this, { url: String(url), id: Math.random() });
    this.isStarting = localStorage.getItem("warm");
    this.channel = new BroadcastChannel("worker");
    this.channel.onmessage = ({ data }) => data.data && data.id === this.id && this.onmessage(data);
  }
  postMessage(message) {
    if (!this.isStarting) return this.channel.postMessage({ id: this.id, url: this.url, message });
    this.isStarting = message.task !== "start";
    setTimeout(() => this.onmessage({ data: { end: {} } }));
  }
  terminate() {
    localStorage.removeItem("warm");
    this.channel.postMessage({});
  }
};"""
FORGET = """async () => {
  await turn;
  await new Promise((done) => (indexedDB.deleteDatabase("bridges-sat").onsuccess = done));
}"""


class WarmProfiles(ExitStack):
    """One for each set of options, whatever the window's size."""

    def __init__(self, browser, address):
        super().__init__()
        self.browser, self.address, self.keepers = browser, address, {}

    @contextmanager
    def page(self, viewport, **options):
        """When it closes, the drafts go."""
        key = repr(sorted(options.items()))
        if key not in self.keepers:
            context = self.enter_context(self.browser.new_context(**options))
            keeper = self.keepers[key] = context.new_page()
            keeper.goto(f"{self.address}packs/")  # any page of the same origin
            keeper.evaluate(KEEPER)
            context.add_init_script(BORROWER)
        keeper = self.keepers[key]
        page = keeper.context.new_page()
        page.set_viewport_size(viewport)
        try:
            yield page
        finally:
            for other in keeper.context.pages:
                if other is not keeper:
                    other.close()
            keeper.evaluate(FORGET)
