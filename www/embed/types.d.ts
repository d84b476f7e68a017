// The types of embed.js. The build publishes this file as embed.d.ts.

/** A case's fields by their names in a link, such as `{ operator: "add", shape: [8, 2048] }`. */
export type Fields = Record<string, string | number | boolean | number[]>;

/** A link, its fragment, or fields. A source file is the field `file.PATH`. */
export type Case = string | Fields;

export interface RunOptions {
  /** The language of messages. The default is English. */
  lang?: "en" | "zh";
  /** Ends the run. */
  signal?: AbortSignal;
}

export type Status = "pass" | "unchecked" | "wrong" | "fault" | "limit" | "unsupported";

export type Pipes = Record<
  "scalar" | "vector" | "cube" | "mte1" | "mte2" | "mte3" | "fixpipe",
  number
>;

export interface Place {
  file: string | null;
  line: number | null;
}

export interface Diagnostic extends Place {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  column: number | null;
  count: number;
  related: Place | null;
}

/** An infinite error is null. */
export interface Accuracy {
  max_abs: number | null;
  max_rel: number | null;
  max_ulp: number | null;
  mismatches: number;
  elements: number;
}

export interface Output {
  name: string;
  dtype: string;
  shape: number[];
  /** How many of its elements were compared. */
  compared: number;
  tolerance: { rtol: number; atol: number; scaled: boolean } | null;
  /** A value that is not finite is null. */
  worst: { index: number[]; got: number | null; expected: number | null }[] | null;
  crc32: string | null;
  patterns: string[] | null;
}

export interface Launch {
  cycles: number;
  blocks: number;
  tiling: { strategy: string; figures: [string, string][] }[];
}

export interface Source {
  way: "project" | "program" | "kernel" | null;
  entry: string | null;
  device: string;
  tensors: {
    name: string;
    role: string;
    dtype: string | null;
    shape: number[] | null;
    shape_from: string | null;
    data: string | null;
  }[];
  arguments: { name: string; value: string | null }[];
  files_read: string[];
  files_skipped: string[];
}

/** What `ascope run --json` prints. */
export interface Report {
  status: Status;
  /** The status in words, with what it rests on and leaves out. */
  headline: string;
  qualifiers: string[];
  self_check: "passed" | "failed" | "blind" | null;
  /** The launch that a fault or a limit ended. */
  stop: (Omit<Launch, "cycles"> & { launch: number; block: number; core: string }) | null;
  cycles: number | null;
  time_us: number | null;
  /** Busy microseconds, as a mean over the cores of each kind. */
  pipes: { aiv: Pipes | null; aic: Pipes | null } | null;
  accuracy: Accuracy | null;
  diagnostics: Diagnostic[];
  case: Record<string, string>;
  outputs: Output[];
  roofs: { memory: number; compute: number } | null;
  launches: Launch[] | null;
  lines: (Place & { instructions: number; busy: Pipes; waited: number })[] | null;
  slow: (Place & { cause: string; message: string; advice: string; cycles: number })[] | null;
  console: string | null;
  exit_code: number | null;
  source: Source | null;
}

export interface AscopeCase extends HTMLElement {
  /** The playground's link for the case with the reader's edits, once it has loaded. Set it to bring edits back. */
  link: string | undefined;
}

declare global {
  var ascope: {
    /** Rejects if the case is bad input. A kernel that is wrong has a report. */
    run(subject: Case, options?: RunOptions): Promise<Report>;
  };
  interface HTMLElementTagNameMap {
    "ascope-case": AscopeCase;
  }
  interface HTMLElementEventMap {
    "ascope-edit": CustomEvent<{ link: string; isEdited: boolean }>;
    "ascope-change": CustomEvent<{ link: string }>;
  }
}
