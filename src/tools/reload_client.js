// Runs in the page under `dev`: reloads after a good build, and shows the errors of a bad one.
let shownBuild;
const box = document.createElement("pre");
box.id = "build-errors";
box.setAttribute("role", "alert");
box.style.cssText = "position:fixed;inset:0;z-index:100;margin:0;padding:24px;overflow:auto;" +
  "background:#14152bf2;color:#ff9aa6;font:14px/1.5 monospace;white-space:pre-wrap";

new EventSource("/events").onmessage = ({ data }) => {
  const { build, errors } = JSON.parse(data);
  shownBuild ??= build;
  if (errors) {
    box.textContent = `The build failed. Mend it and save, and this page will reload.\n\n${errors}`;
    document.body.append(box);
  } else if (build !== shownBuild) {
    dispatchEvent(new Event("quadrille:reload"));
    location.reload();
  }
};
