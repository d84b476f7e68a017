/** The build fills it in. */
declare const RELEASE: { version: string; fixed: string[]; changing: string[] };
