// The modules that wasm-bindgen and pack.mjs write.

declare module "*/dobbar-core.js" {
  export default function init(options: object): Promise<unknown>;
  export function start(server: string, site: string): void;
  export function expectALink(): void;
  export function request(id: number, command: string, json: string): void;
  export function suspend(): Promise<void>;
}

declare module "*/dobbar-coach.js" {
  export default function init(): Promise<unknown>;
  export function judge(job: string): ["answer" | "wanted", string];
  export function provideWeights(name: string, file: Uint8Array): void;
}

declare module "*/version.js" {
  export const VERSION: string;
  export const APPS: string[];
  export const WEIGHTS: { name: string; path: string; bytes: number; hash: string }[];
}
