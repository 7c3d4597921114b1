# Finds a seat: in a running match that has room, or else on a server that is Ready.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: stockade
      gameServerState: Allocated
      lists:
        players:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: stockade
      gameServerState: Ready
