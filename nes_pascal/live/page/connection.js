// Hears of each build from nes-pascal, and keeps the choice of ROM in the page's address.

const RETRY_MILLISECONDS = 300;

export class Connection {
  constructor({ onEvent, onLive }) {
    Object.assign(this, { onEvent, onLive });
    this.project = null;
    this.open();
  }

  get chosen() {
    return new URLSearchParams(location.search).get("rom") ?? "";
  }

  set chosen(name) {
    history.replaceState(null, "", `?${new URLSearchParams({ rom: name })}`);
  }

  choose(name) {
    this.chosen = name;
    this.open();
  }

  close() {
    clearTimeout(this.retry);
    this.events?.close();
  }

  open() {
    this.close();
    this.events = new EventSource(`events?${new URLSearchParams({ rom: this.chosen })}`);
    this.events.onopen = () => this.onLive(true);
    this.events.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.events.onerror = () => {
      this.close(); // its own retry would ask for the ROM that was chosen when it opened
      this.onLive(false);
      this.retry = setTimeout(() => this.open(), RETRY_MILLISECONDS);
    };
  }

  receive(event) {
    this.project ??= event.project;
    if (event.project !== this.project) {
      this.close();
      location.replace(location.pathname); // a fresh page has nothing of the last project
      return;
    }
    if (event.name && event.name !== this.chosen) this.chosen = event.name;
    this.onEvent(event);
  }
}
