// A JupyterLite extension, small enough to need no bundler.
(() => {
  const chapters = new URL("../../files/", document.currentScript.src);
  const NARROW = 760; // pixels: too few for a notebook beside the list of files
  const UPDATE = "gridlib:update";
  const book = new URL("../../", chapters);
  // JupyterLite adds a step to the history as it tidies its address, which Back could not get past.
  history.pushState = history.replaceState;

  const bases = import(new URL("../page/base.js", chapters));

  // JupyterLite takes files from the browser's cache, which may be days behind a teacher's mend.
  const renew = (address) => fetch(address, { cache: "no-cache" }).then((reply) => reply.blob()).catch(() => {});
  const renewed = Promise.all(["api/contents/all.json", "jupyter-lite.json"].map((name) => renew(new URL(`../${name}`, chapters))));

  // The site's chapter of this name. It fails if there is none.
  async function published(path) {
    const reply = await fetch(new URL(encodeURIComponent(path), chapters), { cache: "no-cache" });
    return reply.json();
  }

  // A file stores an output as a list of lines, which JupyterLite would join with commas.
  function joinLines({ data = {} }) {
    for (const [type, value] of Object.entries(data)) {
      if (Array.isArray(value) && !type.endsWith("json")) data[type] = value.join("");
    }
  }

  // Read notebooks as the server of `gridlib lab` does. It trusts a chapter that is exactly as
  // shipped, so that its replays play before any cell is run.
  function readLikeAServer(contents) {
    const get = contents.get.bind(contents);
    contents.get = async (path, options) => {
      await renewed;
      const newest = path.endsWith(".ipynb") && options?.content !== false && (await published(path).catch(() => null));
      const file = await get(path, options);
      if (file.type !== "notebook" || !file.content?.cells) return file;
      const trusted = JSON.stringify(newest) === JSON.stringify(file.content);
      const content = structuredClone(trusted ? (await bases).withBase(file.content) : file.content);
      for (const cell of content.cells.filter((each) => each.outputs)) {
        cell.outputs.forEach(joinLines);
        if (trusted) cell.metadata.trusted = true;
      }
      return { ...file, content };
    };
  }

  // On a slow computer two saves can overlap, and the second takes the first for someone else's.
  function saveInTurn(_, context) {
    const save = context.save.bind(context);
    let last = Promise.resolve();
    context.save = () => (last = last.then(save, save));
  }

  function limitPrinting(_, { sessionContext }) {
    const code = "__import__('gridlib.course.page.lite').course.page.lite.limit_printing()";
    const send = () => sessionContext.session?.kernel?.requestExecute({ code, silent: true });
    sessionContext.kernelChanged.connect(send);
    sessionContext.connectionStatusChanged.connect((_, status) => status === "connected" && send());
  }

  // To interrupt Python, a page needs headers that a plain static host does not send.
  function offerRestart(commands) {
    const restart = { label: "Restart", commandId: "kernelmenu:restart" };
    commands.execute("apputils:notify", {
      message: "In a browser, only restarting Python stops a running cell. Your code is kept.",
      type: "warning",
      options: { autoClose: 20000, actions: [restart] },
    });
  }

  // The site forgets its tabs, so the address must say what a reload or a bookmark opens.
  function showInAddress(path) {
    const address = new URL(location);
    // JupyterLite decodes the path twice.
    if (path) address.searchParams.set("path", path.replaceAll("%", "%25"));
    else address.searchParams.delete("path");
    history.replaceState(history.state, "", address);
  }

  // It leads to the open chapter's page, once that page would find all the work saved.
  function linkToBook(shell) {
    const link = Object.assign(document.createElement("a"), { href: book, textContent: "← Book" });
    link.title = link.ariaLabel = "Back to the book";
    link.style.cssText = `order:-1;flex:none;align-self:center;padding:0 10px;white-space:nowrap;
      font:600 var(--jp-ui-font-size1) var(--jp-ui-font-family);color:var(--jp-content-link-color)`;
    link.onclick = async (event) => {
      event.preventDefault();
      await Promise.all([...shell.widgets("main")].map(saveIfChanged));
      const name = shell.currentWidget?.context?.path.match(/^([^/]+)\.ipynb$/)?.[1];
      const page = name && new URL(`notebooks/${encodeURIComponent(name)}.html`, book);
      location.assign(page && (await fetch(page, { method: "HEAD" })).ok ? page : book);
    };
    document.getElementById("jp-top-panel").append(link);
  }

  async function offerUpdate(commands, context) {
    await context.ready;
    const newest = await published(context.path).catch(() => null);
    if (!newest || !(await bases).isBehind(context.model.toJSON(), newest)) return;
    const update = { label: "Update my copy", commandId: UPDATE, args: { path: context.path } };
    commands.execute("apputils:notify", {
      message: `There is a newer version of ${context.path}. An update keeps your work.`,
      type: "info",
      options: { autoClose: false, actions: [update] },
    });
  }

  // The chapter's page in the book does the updating.
  async function goAndUpdate(shell, path) {
    await Promise.all([...shell.widgets("main")].map(saveIfChanged));
    location.assign(new URL(`notebooks/${encodeURIComponent(path.replace(/\.ipynb$/, ""))}.html#update`, book));
  }

  function saveIfChanged(widget) {
    return widget?.context?.model.dirty && widget.context.save();
  }

  function activate({ commands, docRegistry, restored, serviceManager, shell }) {
    restored.then(() => linkToBook(shell));
    // A moment later, because JupyterLite clears the address just after it opens a file.
    shell.currentPathChanged.connect((_, { newValue }) => setTimeout(showInAddress, 0, newValue));
    docRegistry.addWidgetExtension("Notebook", { createNew: limitPrinting });
    docRegistry.addWidgetExtension("Notebook", { createNew: (_, context) => void offerUpdate(commands, context) });
    commands.addCommand(UPDATE, { execute: ({ path }) => goAndUpdate(shell, path) });
    readLikeAServer(serviceManager.contents);
    for (const kind of ["Notebook", "Editor"]) {
      docRegistry.addWidgetExtension(kind, { createNew: saveInTurn });
    }
    commands.commandExecuted.connect((_, { id, result }) => {
      const showsFile = ["docmanager:open", "filebrowser:open", "filebrowser:go-to-path"].includes(id);
      if (showsFile && innerWidth < NARROW) result.then(() => shell.currentPath && shell.collapseLeft());
      if (id === "notebook:interrupt-kernel" || id === "kernelmenu:interrupt") offerRestart(commands);
      if (/^(notebook|runmenu):.*run/.test(id)) saveIfChanged(shell.currentWidget); // it may never end
    });
  }

  const module = { __esModule: true, default: { id: "gridlib:plugin", autoStart: true, activate } };
  (window._JUPYTERLAB ??= {}).gridlib = { init() {}, get: async () => () => module };
})();
