# Read after synapse.yaml. FRONT is this server's TLS proxy, and OTHER is the second server's.
server_name: "localhost:@FRONT@"
federation_domain_whitelist: ["localhost:@FRONT@", "localhost:@OTHER@"]
federation_verify_certificates: false
ip_range_whitelist: ["127.0.0.1"]
# A server that one test made hang must be reachable in the next.
federation: {destination_min_retry_interval: 1, destination_max_retry_interval: 1}
listeners:
  - port: @PORT@
    bind_addresses: ["127.0.0.1"]
    type: http
    tls: false
    resources: [{names: [client, federation], compress: false}]
