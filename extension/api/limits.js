// The server's limits, so that the interface can stop the reader before the server has to.

export const DIMENSIONS = 20;
export const DIMENSION_CHARACTERS = 100;
export const WAIT_SECONDS = 20;
