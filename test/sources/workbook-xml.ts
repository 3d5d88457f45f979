// Workbooks written part by part as ECMA-376 lays them out, for what a writing library will not produce.
import { strToU8, zipSync } from "fflate";
import { saved } from "./tables.js";

const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const escaped = (text) =>
  `${text}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const relations = (list) =>
  `<Relationships>${list.map(([type, target], index) => `<Relationship Id="r${index}" Type="${RELATION}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/**
 * The path of a new workbook. A sheet is `{ rows, merges, hiddenRows, state }` or `{ chart: true }`, and a cell is
 * a value, `{ value, format }` or `{ type, xml }`. `settings` is more XML for the workbook's own part.
 */
export function savedWorkbook(sheets, settings = "") {
  const formats = [];
  const cellXml = (cell, place) => {
    if (cell === null) return "";
    if (typeof cell === "string") return `<c r="${place}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    const { value = cell, format, type = "n", xml = `<v>${value}</v>` } = cell;
    return `<c r="${place}" t="${type}" s="${format ? formats.push(format) : 0}">${xml}</c>`;
  };
  const sheetXml = ({ rows, merges = [], hiddenRows = [] }) => {
    const lines = rows.map((cells, index) => {
      const row = index + 1;
      const xml = cells.map((cell, column) => cellXml(cell, "ABCDEFGH"[column] + row));
      return `<row r="${row}" hidden="${Number(hiddenRows.includes(row))}">${xml.join("")}</row>`;
    });
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
    return `<worksheet><sheetData>${lines.join("")}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  };
  const tabs = Object.entries(sheets).map(([name, sheet], index) => {
    const kind = sheet.chart ? "chartsheet" : "worksheet";
    return {
      relation: [kind, `${kind}s/sheet${index}.xml`],
      entry: `<sheet name="${name}" sheetId="${index + 1}" state="${sheet.state ?? "visible"}" r:id="r${index}"/>`,
      xml: sheet.chart ? "<chartsheet/>" : sheetXml(sheet),
    };
  });
  const codes = formats.map(
    (code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${escaped(code)}"/>`,
  );
  const styles = formats.map((_, index) => `<xf numFmtId="${164 + index}"/>`);
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATION}">${settings}<sheets>${tabs.map(({ entry }) => entry).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations([
      ...tabs.map(({ relation }) => relation),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(tabs.map(({ relation, xml }) => [`xl/${relation[1]}`, xml])),
  };
  const files = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return saved(zipSync(Object.fromEntries(files)), "data.xlsx");
}
