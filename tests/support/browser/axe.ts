import axe from "axe-core";
import type { Tab } from "./page.ts";

/** What axe-core finds on the page that it rates as serious or critical. */
export async function seriousFindings({ page }: Tab) {
  if (!await page.evaluate("globalThis.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()") as axe.AxeResults;
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 100)} ${failureSummary}`)
    );
}
