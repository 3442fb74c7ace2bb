// The build compiles the kernels twice: as written, and with f32 here.
export type Real = f64;
