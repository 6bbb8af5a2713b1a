// The parts of htmx that Cellar's scripts use, for the type checker.

interface HtmxContext {
  sourceElement: Element;
  sourceEvent: Event;
  request: { action: string; method: string; body: FormData | URLSearchParams | null; form?: HTMLFormElement; submitter?: HTMLElement };
  response?: { status: number; raw: Response };
  confirm?: string;
  fetch?: (url: string, request: RequestInit) => Promise<Response>;

  // Added by send.js.
  fields?: Record<string, string | Blob> | (() => Record<string, string | Blob>);
  done?: (accepted: boolean) => void;
  settle?: (accepted: boolean) => void;
  catchUps?: number;
}

declare const htmx: {
  config: { morphIgnore: string[] };
  ajax(method: string, url: string, options: object): Promise<void>;
  swap(options: { text: string; sourceElement: Element; target?: Element | string; swap?: string }): Promise<void>;
  process(element: Element): void;
  trigger(element: Element, name: string): boolean;
};
