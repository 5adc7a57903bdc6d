apiVersion: web.example.com/v1
kind: Site
metadata: {name: shop}
spec:
  image: nginx
  resources: {limits: {memory: 64Mi}}
  passwordRef: {name: shop, key: password}
