// The visual editor. It shows what plotc sends (protocol/story.ts) and asks plotc for each change
// (protocol/operations.ts), so the scripts stay the only copy of the story, and the app knows nothing of their syntax.
//
// hosts/ has the three ways to reach plotc, and state/ all that the app remembers. The other folders each draw a part.
import "./ui/theme.css";

import { createRoot } from "react-dom/client";

import { findHost } from "./hosts/find_host";
import { App } from "./shell/app";
import { connect } from "./state/connection";

connect(findHost());
createRoot(document.body.appendChild(document.createElement("div"))).render(<App />);
