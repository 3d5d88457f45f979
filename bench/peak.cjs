// Loaded into each timed Node process, to report its peak memory and its processor time.
process.on("exit", () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const used = { megabytes: maxRSS / 1024, cpu: (userCPUTime + systemCPUTime) / 1e6 };
  require("node:fs").writeSync(3, `${JSON.stringify(used)}\n`);
});
