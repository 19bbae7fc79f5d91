// Rules and scripts in the page.

import { test } from "node:test";
import { rle, siteForTests, until } from "./site.js";

const site = siteForTests();

test("the Rule dialog finds a rule by its name, and runs a soup of it", async () => {
  const explorer = await site.open(rle("3o!"));
  await explorer.titled("pop 3");
  await explorer.press("Control+u");
  const dialog = explorer.element.getByRole("dialog");
  await dialog.waitFor();
  await explorer.page.keyboard.type("faders");
  await dialog.getByText("2/2/25").first().waitFor();
  const pictures = new Set();
  await until(async () => pictures.add(await dialog.locator("canvas").evaluate((it) => it.toDataURL())).size > 3);
  await explorer.press("Enter");
  await until(async () => (await explorer.header()).includes("2/2/25"));
});

test("a script starts its pattern, and stops it", async () => {
  const explorer = await site.open(rle("x = 4, y = 1, rule = JvN29\nM3I!\n[[ ZOOM 48 AUTOSTART STOP 2 ]]"));
  await explorer.says("stops at generation 2");
  await explorer.titled("gen 2 ");
});
