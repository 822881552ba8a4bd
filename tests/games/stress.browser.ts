import { browserTest } from "../support/browser/page.ts";

browserTest(
  "the stress page with Run off has all its bodies",
  { gpu: "none", context: { reducedMotion: "reduce" } },
  async ({ page, go }) => {
    await go("#/stress");
    await page.getByRole("definition").getByText("10,000").waitFor();
    await page.getByRole("slider", { name: "Bodies" }).fill("5");
    await page.getByRole("definition").getByText("50,000").waitFor();
  },
);
