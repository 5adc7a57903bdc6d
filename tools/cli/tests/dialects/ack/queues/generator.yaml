resources:
  Queue:
    fields:
      Name: {is_immutable: true}
      Gone: {is_immutable: true}
      Routes.MailboxARN:
        references: {service_name: mail, resource: Mailbox, path: Status.ACKResourceMetadata.ARN}
      VpcId:
        references: {service_name: ec2, resource: VPC, path: Status.VPCID}
