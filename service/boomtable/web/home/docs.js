// Swagger UI, with examples that work in sequence: whatever the reader creates takes the place of the examples' own.

const domNode = document.getElementById("docs");
// Each id and invite code of the examples, with the real one that now stands for it.
const real = new Map();
let ownToken;

function useRealValues(request) {
  for (const [example, value] of real) {
    request.url = request.url.replaceAll(example, value);
    if (typeof request.body === "string") request.body = request.body.replaceAll(example, value);
  }
  // A token that came with one game has no part in creating the next.
  if (request.headers.Authorization === `Bearer ${ownToken}` && request.url.endsWith("/v1/games")) {
    delete request.headers.Authorization;
  }
  return request;
}

function noteCreated(response) {
  if (response.status === 201) {
    noteRealValues(exampleOf(response), response.body);
    if (response.body.host_token) authorize(response.body.host_token);
  }
  return response;
}

function exampleOf(response) {
  const { paths } = ui.specSelectors.specJson().toJS();
  const { pathname } = new URL(response.url);
  const path = Object.keys(paths).find((each) => new RegExp(`${each.replace(/{\w+}/g, "[^/]+")}$`).test(pathname));
  return paths[path].post.responses[201].content["application/json"].example;
}

function noteRealValues(example, answer) {
  for (const [name, value] of Object.entries(example)) {
    if (!value || !answer?.[name]) continue;
    if (typeof value === "object") noteRealValues(value, answer[name]);
    else if (typeof value === "string" && ["id", "invite_code"].includes(name)) real.set(value, answer[name]);
  }
}

// Credentials that the reader gave are left alone: whoever creates a game with them is its host already.
function authorize(token) {
  const given = ui.authSelectors.authorized().getIn(["bearer", "value"]);
  if (given && given !== ownToken) return;
  ownToken = token;
  ui.preauthorizeApiKey("bearer", token);
}

const ui = SwaggerUIBundle({
  url: domNode.dataset.spec,
  domNode,
  // With no validator, the page fetches nothing from any other host.
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor: useRealValues,
  responseInterceptor: noteCreated,
});
