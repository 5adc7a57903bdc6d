resources:
  Fence:
    fields:
      FieldName:
        is_required: true
        references: {resource: Fence, path: Status.ID}
      NeighbourID:
        references: {resource: Fence, path: Status.ID, skip_resource_state_validations: true}
