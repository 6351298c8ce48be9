// The replies of the routes that only phones.js calls.

declare namespace Api {
  interface Routes {
    "/api/network": Network;
    "/api/network/camera": Network;
  }

  interface Link {
    url: string;
    qr: string | null;
    problem: string | null;
  }
  interface Network {
    link: Link;
    always_open: boolean;
    address: string | null;
    addresses: string[];
    camera_fitted: boolean;
    camera_link: Link | null;
    camera_sending: boolean;
  }
}
