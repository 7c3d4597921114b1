# Servers that wait, each to be allocated for one match. They need ledger.yaml; see docs/fleets.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: stockade
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      lists:
        players:
          capacity: 16 # As STOCKADE_MAX_PLAYERS.
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7780"
        spec:
          terminationGracePeriodSeconds: 630 # A server that is stopped waits up to ten minutes for its ledger.
          securityContext:
            runAsNonRoot: true
            fsGroup: 65532
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: server
              image: registry.example/stockade-server:0.2.0 # Wherever you pushed it.
              env:
                - {name: STOCKADE_AGONES, value: "true"}
                - {name: STOCKADE_MAX_PLAYERS, value: "16"}
                - {name: STOCKADE_HTTP, value: "0.0.0.0:7780"}
                - {name: STOCKADE_LOG_FORMAT, value: json}
                - {name: STOCKADE_LEDGER, value: stockade-ledger}
                - {name: STOCKADE_LEDGER_PASSWORD_FILE, value: /ledger/password}
              ports:
                - {name: metrics, containerPort: 7780}
              resources:
                requests: {cpu: 250m, memory: 64Mi}
                limits: {memory: 256Mi} # None on the processor: throttling makes ticks late.
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: password, mountPath: /ledger, readOnly: true}
          volumes:
            - name: data # The server's own key, its match, and what it has yet to send to the ledger.
              emptyDir: {}
            - name: password
              secret: {secretName: stockade-ledger, defaultMode: 0440}
