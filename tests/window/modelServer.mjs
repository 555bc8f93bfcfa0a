import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const STRATEGIES = ["technical_misread", "scope_error", "partial_truth"];

/** A model server on the loopback address. It leaves requests unanswered from the `stallAt`th on. */
export async function modelServer(t) {
  const model = { requests: 0, asked: [], stallAt: Number.POSITIVE_INFINITY };
  const server = createServer(async (request, response) => {
    model.requests++;
    if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "test-model" }] }));
    const body = await json(request);
    if (model.asked.length >= model.stallAt) return;
    const content = reply(body.response_format?.json_schema.schema.properties, model.asked.push(body));
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(model, { address: `127.0.0.1:${server.address().port}` });
}

function reply(fields, n) {
  if (!fields) return "A";
  const several = (length, each) => Array.from({ length }, (_, at) => each(at));
  return JSON.stringify({
    ready: true,
    reason: "An essay on light.",
    confidence: 0.8,
    keywords: several(5, (at) => `lighting essay ${at}`),
    first_clip: fields.first_clip?.minimum,
    last_clip: fields.first_clip?.minimum,
    question: `Why does the camera move in shot q${n}?`,
    answers: several(fields.answers?.minItems ?? 0, (at) => `Right reading r${n}x${at}`),
    distractors: STRATEGIES.map((strategy, at) => ({ strategy, text: `Wrong reading w${n}x${at}` })),
    letters: ["A"],
  });
}

export async function startByKey(desk, key) {
  desk.press(key);
  await desk.find(".dialog", "Start the assistant?");
  desk.press("ctrl+Return");
  await desk.shows(".dialog", []);
}
