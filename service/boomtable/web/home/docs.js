// With no validator, the page fetches nothing from any other host.
const domNode = document.getElementById("docs");
SwaggerUIBundle({ url: domNode.dataset.spec, domNode, validatorUrl: null, deepLinking: true });
