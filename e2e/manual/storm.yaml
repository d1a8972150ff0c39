situation: A storm has closed the quay.
