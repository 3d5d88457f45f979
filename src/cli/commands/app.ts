import { APP_OPTIONS } from "../../spec/commands/app.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";

export const appCommand: Command = {
  name: "app",
  summary: "write the web app, one HTML file that works offline, and open it",
  everyday: ["out"],
  examples: ["fairbound app", "fairbound app --out audit.html"],
  input: "none",
  sections: { Output: { ...APP_OPTIONS, ...TEXT_OR_JSON } },
  async run(call) {
    const result = await (await import("../../tasks/app.js")).app(call.options);
    if (process.stdout.isTTY && call.format !== "json")
      await (await import("../browser.js")).openInBrowser(result.out);
    const text = `The app is in ${result.out}. Open it in any browser, or send it to someone: it needs nothing else.`;
    return outputOf(call, result, () => [{ kind: "text", text }]);
  },
};
