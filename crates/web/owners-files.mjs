// The two files of the site that its owner may edit by hand, with no new build.

import fs from "node:fs";
import path from "node:path";

const SERVER_NOTE = `# For accounts, write your dobbar-server's address on a line below, such as https://api.example.org
# Start that server with --allow-origin and this site's address.
`;

/** @type {(text: string) => string} */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * The app's own privacy page, in one language.
 * @param {string} root
 * @param {string} language
 * @returns {string}
 */
function policy(root, language) {
  const texts = fs.readFileSync(path.join(root, `src/locales/${language}.toml`), "utf8");
  /** @type {(key: string) => string} */
  const say = (key) => {
    const found = texts.match(new RegExp(`^${key} = (".+")$`, "m"));
    if (!found) throw new Error(`${language}.toml has no ${key}`);
    return escaped(JSON.parse(found[1]));
  };
  return `<section lang="${language}">
<h2>${say("privacy")}</h2>
<p><b>${say("privacy_lead")}</b></p>
<p>${say("privacy_device")}</p>
<p>${say("privacy_sharing")}</p>
<h3>${say("account")}</h3>
<p>${say("privacy_account")}</p>
<h3 id="delete-${language}">${say("delete_account")}</h3>
<p>${say("privacy_deleting")}</p>
<p><a class="button" href="./#page1/account">${say("sign_in")}</a></p>
</section>`;
}

/**
 * @param {string} root The checkout.
 * @returns {Record<string, string>}
 */
export function ownersFiles(root) {
  const { DOBBAR_SERVER = "", DOBBAR_OWNER = "", DOBBAR_CONTACT = "" } = process.env;
  const owner = [DOBBAR_OWNER, DOBBAR_CONTACT].filter(Boolean).join(" · ");
  const page = fs
    .readFileSync(path.join(root, "crates/web/privacy.html"), "utf8")
    .replace("{{policy}}", () => `${policy(root, "en")}\n${policy(root, "ne")}`)
    .replace("{{owner}}", () => escaped(owner) || "The owner has not given a name yet.");
  return { "server.txt": `${SERVER_NOTE}${DOBBAR_SERVER}\n`, "privacy.html": page };
}
