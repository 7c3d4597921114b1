# The one process that keeps the fleet's key, records and bans. docs/fleets.md says how to make the secrets.
apiVersion: v1
kind: Service
metadata:
  name: stockade-ledger
spec:
  selector: {app: stockade-ledger}
  ports:
    - {name: ledger, port: 7771, protocol: UDP}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stockade-ledger
spec:
  serviceName: stockade-ledger
  replicas: 1 # Never more: each would have a database of its own.
  selector:
    matchLabels: {app: stockade-ledger}
  template:
    metadata:
      labels: {app: stockade-ledger}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: ledger
          image: registry.example/stockade-server:0.2.0 # Wherever you pushed it.
          args: [ledger]
          env:
            - {name: STOCKADE_KEY_FILE, value: /key/server.key}
            - {name: STOCKADE_LEDGER_PASSWORD_FILE, value: /ledger/password}
            - {name: STOCKADE_LOG_FORMAT, value: json}
          ports:
            - {name: ledger, containerPort: 7771, protocol: UDP}
          livenessProbe:
            exec: {command: [stockade-server, admin, servers]}
            initialDelaySeconds: 30
            periodSeconds: 15
            timeoutSeconds: 10
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: key, mountPath: /key, readOnly: true}
            - {name: password, mountPath: /ledger, readOnly: true}
      volumes:
        - name: key
          secret: {secretName: stockade-key, defaultMode: 0440}
        - name: password
          secret: {secretName: stockade-ledger, defaultMode: 0440}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce] # A block device, since SQLite is not safe on a network file system.
        resources:
          requests: {storage: 1Gi}
