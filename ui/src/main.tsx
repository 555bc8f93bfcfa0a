import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { listenForKeys } from "./commands/dispatch";
import { tameWebView } from "./commands/webView";
import { logFault } from "./shell/LogDialog";
import { start } from "./shell/projects";
import { Recover } from "./shell/Recover";
import { Shell } from "./shell/Shell";
import { notifyFailure } from "./state/notices";
import { queries } from "./state/project";
import { followTheme } from "./state/theme";

addEventListener("error", ({ error }) => logFault(error));
addEventListener("unhandledrejection", ({ reason }) => logFault(reason));
followTheme();
listenForKeys();
tameWebView();
await start().catch(notifyFailure);
createRoot(document.getElementById("root") as HTMLElement, { onCaughtError: logFault }).render(
  <QueryClientProvider client={queries}>
    <Recover>
      <Shell />
    </Recover>
  </QueryClientProvider>,
);
