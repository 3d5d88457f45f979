// Small files whose statistics outgrow their data, each over a plain audit of the same file.
import { cli, growth, on } from "../timing.mjs";

const [SMALL, LARGE] = ["200K people CSV", "2000K people CSV"];
const RACES = ["asian", "black", "hispanic", "native", "other", "white"];
const PROBABILITIES = RACES.map((race) => `--group-probability ${race}=p_${race}`).join(" ");
const TRAITS = Array.from({ length: 12 }, (_, trait) => `--group trait${trait}`).join(" ");

/** What is known of the probabilities. The file has no column `true_race`, and `checked_race` is filled in 2,000 rows. */
const KNOWN = {
  "nothing known": "--group true_race",
  calibrated: "--group true_race --calibrated",
  "checked rows": "--group checked_race",
};

const WORK = [
  ...Object.entries(KNOWN).flatMap(([known, flags]) => [
    {
      name: `six probabilities and clusters, ${known}`,
      line: `audit FILE ${flags} ${PROBABILITIES} --prediction said --cluster household`,
      megabytes: 600,
    },
    {
      name: `six probabilities and ten strata, ${known}`,
      line: `audit FILE ${flags} ${PROBABILITIES} --prediction said --label label --given region`,
    },
  ]),
  {
    name: "subgroups over twelve attributes",
    line: `subgroups FILE ${TRAITS} --prediction said --criterion demographic-parity`,
    megabytes: 600,
  },
];

const PLAIN = "audit FILE --group race --prediction said --label label";
const job = (line, file, status) => on(file, (path) => cli(line.replace("FILE", path), status));
const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

export const JOBS = {
  [`audit ${SMALL}`]: job(PLAIN, SMALL),
  ...Object.fromEntries(
    WORK.flatMap(({ name, line }) => [SMALL, LARGE].map((file) => [`${name} ${file}`, job(line, file)])),
  ),
  [`refuse too many subgroups ${SMALL}`]: job(
    `subgroups FILE ${TRAITS} --prediction said --depth 5`,
    SMALL,
    2,
  ),
};

export const TARGETS = [
  ...WORK.flatMap(({ name, megabytes }) => [
    {
      work: `${name} ${SMALL}`,
      over: `audit ${SMALL}`,
      most: 10,
      headline: `${capitalised(name.split(",")[0])}, 200,000 rows`,
    },
    ...(megabytes ? [{ work: `${name} ${SMALL}`, of: "megabytes", most: megabytes }] : []),
    ...growth(`${name} ${SMALL}`, `${name} ${LARGE}`, { time: 3 }),
  ]),
  { work: `refuse too many subgroups ${SMALL}`, over: `audit ${SMALL}`, most: 5 },
];
