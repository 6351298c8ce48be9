// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/look/logo": Look;
    "/api/look/reset": Look;
  }
}
