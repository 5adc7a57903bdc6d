resources:
  Queue:
    fields:
      Size: {is_immutable: true}
