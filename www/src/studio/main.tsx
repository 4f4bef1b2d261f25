import { render } from "preact";
import "../ui/styles/index.css";
import "./styles/index.css";
import { followRoute } from "./course/library";
import { applyPreferences } from "./preferences";
import { App } from "./shell/App";

applyPreferences();
followRoute();
render(<App />, document.getElementById("app") ?? document.body);
