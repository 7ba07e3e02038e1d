// Python's own thread. It starts Pyodide, and hands the page's requests to gridlib.course.page.worker.

const PAUSE_EVERY_MS = 20;
const SIGINT = 2;
// Where Python can wait for the browser, it hears Stop and serves games in the middle of a cell.
const canWait = "Suspending" in WebAssembly;
const inbox = [];
let mustStop = false;
let wake = () => {};

onmessage = ({ data }) => {
  if (data.stop) mustStop = true;
  else inbox.push(data);
  wake();
};

// Resolves once the messages that are waiting have arrived.
const channel = new MessageChannel();
function listen() {
  channel.port2.postMessage(0);
  return new Promise((resolve) => (channel.port1.onmessage = () => resolve()));
}

function takeStop() {
  const taken = mustStop;
  mustStop = false;
  return taken;
}

// A game's key can be answered at any time, but a slider only if it may draw.
function takeUrgent(mayDraw) {
  const at = inbox.findIndex(({ widget, data }) => widget && (mayDraw || data.method === "custom"));
  return at < 0 ? "" : JSON.stringify(inbox.splice(at, 1)[0]);
}

// Python reads this as often as it looks for signals, and takes a signal as the time to pause.
let reads = 0;
let due = 0;
const metronome = {
  get 0() {
    if (++reads % 16 || performance.now() < due) return 0;
    due = performance.now() + PAUSE_EVERY_MS;
    return SIGINT;
  },
  set 0(_) {},
};

// A teacher's notebook finds its data and modules in the working folder.
async function provide(files, name, live) {
  const reply = await fetch(new URL(`files/${name.split("/").map(encodeURIComponent).join("/")}`, live), { cache: "no-cache" });
  const path = `${files.cwd()}/${name}`;
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, new Uint8Array(await reply.arrayBuffer()));
}

async function start() {
  const live = new URL("../", import.meta.url);
  const settings = await (await fetch(new URL("page/python.json", live), { cache: "no-cache" })).json();
  const folder = new URL(settings.pyodide, live);
  const [{ loadPyodide }, lock, tuning] = await Promise.all([
    import(new URL("pyodide.mjs", folder)),
    fetch(new URL("pyodide-lock.json", folder)).then((reply) => reply.json()),
    fetch(new URL("sitecustomize.py", import.meta.url)).then((reply) => reply.text()),
  ]);
  const fsInit = (files, { sitePackages }) => files.writeFile(`${sitePackages}/sitecustomize.py`, tuning);
  const addressOf = (name) => new URL(lock.packages[name].file_name, folder).href;
  const packages = [
    ...settings.first,
    ...(canWait ? [] : settings.later),
    addressOf("ipython"), // by its address, it comes without the packages that only its shell needs
    ...settings.wheels.map((wheel) => new URL(wheel, live).href),
  ];
  const pyodide = await loadPyodide({ packages, fsInit, stdout() {} });
  const quietly = { messageCallback() {} };
  await Promise.all(settings.files.map((name) => provide(pyodide.FS, name, live)));

  const offers = (module) => settings.later.find((name) => lock.packages[name].imports.includes(module));
  const install = (module) => listen().then(() => pyodide.loadPackage(offers(module), quietly));
  const post = (message) => postMessage(message);
  const python = pyodide.pyimport("gridlib.course.page.worker").Worker({ post, listen, takeStop, takeUrgent, offers, install });
  if (canWait) pyodide.setInterruptBuffer(metronome);
  post(JSON.stringify({ type: "ready" }));

  for (;;) {
    while (!inbox.length) await new Promise((resolve) => (wake = resolve));
    const request = inbox.shift();
    mustStop = false;
    // A notebook may import any of Pyodide's packages. A fault here shows when the cell runs.
    if (request.source) await pyodide.loadPackagesFromImports(request.source, quietly).catch(() => {});
    await python.answer(JSON.stringify(request));
  }
}

start().catch((error) => postMessage(JSON.stringify({ type: "crashed", reason: String(error) })));
