process.on("exit", () => {
  require("node:fs").writeSync(3, `{"megabytes": ${process.resourceUsage().maxRSS / 1024}}\n`);
});
