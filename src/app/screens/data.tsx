// The first screen: choosing a file, and seeing how it was read.
import { HELD_LIMITS } from "../../reading/text-column.js";
import { shown } from "../../report/charts/look.js";
import { counted } from "../../spec/phrases.js";
import { Button, FileButton, More, ProblemBeside, Select, Typed } from "../controls/fields.js";
import { inPageWords } from "../controls/labels.js";
import { OptionControls } from "../controls/option.js";
import { ProblemBox, Progress, StrayProblem } from "../controls/status.js";
import { FILE_KEYS } from "../questions/places.js";
import { CHECKS_PREFIX, type Checks } from "../state/checks.js";
import { EXAMPLES } from "../state/examples.js";
import { useSession } from "../state/session.js";
import { eraseStored, storedValues } from "../state/storage.js";

const MOST_COLUMNS_SHOWN = 50;

function SpecLine() {
  const { choices, openSpec, specProblem } = useSession();
  return (
    <>
      <p class="hint">
        {choices.specName
          ? shown(`The choices are from ${choices.specName}. `)
          : "Repeating an earlier audit? "}
        <FileButton
          look="link"
          label={choices.specName ? "Load another spec" : "Load its spec"}
          onFile={openSpec}
        />
      </p>
      {specProblem && (
        <ProblemBox problem={{ ...specProblem, kind: specProblem.kind === "bug" ? "bug" : "input" }} />
      )}
    </>
  );
}

function Welcome() {
  const { choices, openData, openExample } = useSession();
  const erase = () =>
    confirm("Erase every answer that was saved in this browser?") && eraseStored(CHECKS_PREFIX);
  return (
    <>
      <h1>Does a model treat groups alike?</h1>
      <p class="lead">
        Give it a file of decisions, answer a few questions, and get a report to sign. Your file never leaves
        this computer.
      </p>
      {choices.fileName && (
        <p class="caution">
          {shown(
            `Choose ${choices.fileName} again to go on where you were. Your choices were kept, but rows never are.`,
          )}
        </p>
      )}
      <div class="drop">
        <FileButton look="button primary" label="Choose a file" onFile={openData} />
        <p>or drop it here</p>
        <p class="hint">
          CSV, Excel, Parquet or JSON, up to {HELD_LIMITS.megabytes} MB, with one row for each decision
        </p>
      </div>
      <SpecLine />
      <h2>Or try an example</h2>
      <div class="examples">
        {EXAMPLES.map((example) => (
          <Button key={example.file} look="card" onClick={() => openExample(example)}>
            <b>{example.title}</b> <small>{example.about}</small>
          </Button>
        ))}
      </div>
      {storedValues<Checks>(CHECKS_PREFIX).some(([, { waves }]) => waves.length > 0) && (
        <p class="hint">
          This browser holds answers to rows that were checked earlier.{" "}
          <Button look="link" onClick={erase}>
            Erase them all
          </Button>
        </p>
      )}
    </>
  );
}

function FirstRows() {
  const { description, columns } = useSession();
  if (!description.value) return null;
  const { rows, firstRows, warnings } = description.value;
  return (
    <>
      <p>
        {counted(rows, "row")} and {counted(columns.length, "column")}.{" "}
        {rows > 0 ? "Do the first rows look right?" : "There is nothing to audit under this header."}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll a wide table only if it can reach it */}
      <section class="preview" tabIndex={0} aria-label="The first rows">
        <table>
          <thead>
            <tr>
              {columns.slice(0, MOST_COLUMNS_SHOWN).map(({ name }) => (
                <th key={name} scope="col">
                  {shown(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {firstRows.map((row, place) => (
              <tr key={place}>
                {row.slice(0, MOST_COLUMNS_SHOWN).map((text, column) => (
                  <td key={column}>{shown(text)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {columns.length > MOST_COLUMNS_SHOWN && (
        <p class="hint">Only the first {MOST_COLUMNS_SHOWN} columns are shown.</p>
      )}
      {warnings.map(inPageWords).map((message) => (
        <p key={message} class="caution">
          {shown(message)}
        </p>
      ))}
    </>
  );
}

export function DataScreen() {
  const { data, description, tabs, options, choices, problem, set, change, openData, advance } = useSession();
  if (!data) return <Welcome />;
  const [header] = choices.headerHas;
  return (
    <>
      <h1>{shown(data.name)}</h1>
      {(tabs.length > 1 || options.sheet !== undefined) && (
        <Select
          label="Sheet"
          none={choices.specName ? "The one with the spec's columns" : tabs.length > 1 ? undefined : "None"}
          value={`${options.sheet ?? ""}`}
          choices={tabs.map(({ name, hidden }) => [name, hidden ? `${name} (hidden)` : name])}
          onChange={(sheet) => set({ sheet })}
        />
      )}
      <ProblemBeside keys={["sheet"]} />
      <Progress request={description} words="Reading the file" />
      <FirstRows />
      <StrayProblem />
      {problem?.kind !== "too-large" && (
        <More summary="Change how the file is read" keys={FILE_KEYS}>
          <OptionControls keys={FILE_KEYS} />
          {!choices.specName && (
            <Typed
              label="The name of one column"
              hint="If a title was taken for the header, this finds the real one."
              value={header}
              onChange={(name) => change(() => ({ headerHas: name ? [`${name}`] : [] }))}
            />
          )}
        </More>
      )}
      <SpecLine />
      <div class="actions onward">
        {Boolean(description.value?.rows) && (
          <Button look="button primary" onClick={() => advance(choices.specName ? "answer" : "job")}>
            {choices.specName ? "Get the answer" : "Continue"}
          </Button>
        )}
        <FileButton label="Choose another file" onFile={openData} />
      </div>
    </>
  );
}
